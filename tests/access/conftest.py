import io
import json

import pytest

from classifier.core.sources.passages import passages_read
from classifier.evidence.corpora import corpus_add
from classifier.parents.choosing import parent_choose
from concepts.core.readers import text_read
from concepts.documents import text_add
from concepts.graphs import block_rename
from termsmith.web.exchange.imports import import_begin
from tests.access.pages import MARKUP, SCRIPT
from tests.concepts.library import BAND, CONCERT
from tests.helpers import KITCHEN, add, decide, term, work
from thesaurus.exchange.uploads import upload_store
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Label, Term
from thesaurus.people.comments import comment_add
from thesaurus.people.credentials import token_issue
from thesaurus.people.invitations import invitation_issue
from thesaurus.people.models import Role


@pytest.fixture
def things(thesaurus, curator, colleague, viewer):
    """One of everything that a URL can name, with markup wherever people can type."""
    thesaurus.name, label, sort = f"Test {MARKUP}", f"plum {MARKUP}", f"Fruit {MARKUP}"
    thesaurus.save()
    rows = KITCHEN.replace("Fruit", _cell(sort)).replace("plum", _cell(label))
    rows += "".join(f"{word},Tools\n" for word in ("saw", "drill", "axe", "spade"))
    rows += "".join(f"{word},{_cell(sort)}\n" for word in ("lemon", "lime", "fig", "grape"))
    intake = add(thesaurus, rows, name=f"{MARKUP}.csv", by=curator)
    line = json.dumps({"text": f"A {label} is no mango.", "title": MARKUP, "url": SCRIPT})
    passages = passages_read(io.BytesIO(line.encode()), "corpus.jsonl", read_document=text_read)
    corpus = corpus_add(thesaurus=thesaurus, name=MARKUP, passages=passages)
    for text in CONCERT, BAND:
        document = text_add(
            thesaurus=thesaurus, text=f"{MARKUP} {text}", title=MARKUP, set_name=MARKUP, by=curator
        )
    plum = term(thesaurus, label)
    Label.of(plum, MARKUP, kind=Label.Kind.ALTERNATIVE).save()
    plum.notes.create(text=MARKUP)
    plum.mappings.create(kind="exactMatch", iri=SCRIPT)
    term(thesaurus, "pear").broader.add(plum)
    thesaurus.domains.update(description=MARKUP)
    decide(thesaurus, "oboe", state=Term.State.REJECTED, reason=MARKUP, by=curator)
    batch = decide(thesaurus, label, sort, by=curator)
    for kind in "evaluate", "audit":
        job_enqueue(thesaurus, kind)
    work(thesaurus)
    document.refresh_from_db()
    plum.refresh_from_db()
    block_rename(document=document, block=0, name=MARKUP)
    placing = parent_choose(term=term(thesaurus, "cherry"), parent=plum, by=curator)
    thesaurus.jobs.update(error=MARKUP)
    thesaurus.web_setups.create(source="wikipedia")

    def upload():
        name = f"{MARKUP}.csv"
        return upload_store(thesaurus=thesaurus, name=name, content=rows.encode(), by=curator)

    comment_add(term=plum, text=MARKUP, by=colleague, is_flag=True)
    invitation = invitation_issue(thesaurus=thesaurus, role=Role.VIEWER, note=MARKUP, by=curator)
    return {
        "term": plum,
        "domain": thesaurus.domains.get(name=sort),
        "intake": intake,
        "batch": batch,
        "placing": placing,
        "job": thesaurus.jobs.first(),
        "document": document,
        "corpus": corpus,
        "upload": upload(),
        "import": import_begin(upload()),
        "comment": comment_add(term=plum, text=MARKUP, by=curator),
        "member": colleague,
        "invitation": thesaurus.invitations.get(),
        "invitation secret": invitation,
        "reconciling secret": token_issue(user=viewer, name=MARKUP, reconciles=thesaurus),
        "token": viewer.tokens.get(),
        **{"slug": thesaurus.slug, "secret": "tsm_wrong", "web": "wikipedia", "check": "orphans"},
        **{"zero": 0, "ttl": "ttl", "csv": "csv", "svg": "svg"},
    }


def _cell(text):
    return '"' + text.replace('"', '""') + '"'
