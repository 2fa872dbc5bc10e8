"""Every named URL, under the least role that it takes. A new URL fails a test until it is here.

After a colon come its arguments, as named in conftest.py's `things`.
"""

from django.urls import URLResolver, get_resolver, reverse

from thesaurus.people.models import Role

OPEN = "health sign-in"
WITH_A_SECRET = """
    welcome:secret invitation:secret
    reconcile:slug,secret reconcile-bare:slug,secret reconcile-entities:slug,secret
    reconcile-types:slug,secret reconcile-properties:slug,secret reconcile-proposals:slug,secret
    reconcile-preview:slug,secret,term
"""
SIGNED_IN = "home sign-out account account-password token-revoke:token"
INSTALLATION_ADMIN = "thesaurus-create import-start demo"
IN_A_THESAURUS = {
    Role.VIEWER: """
        overview strays jobs terms term:term term-evidence:term browse browse-branch browse-search
        domains domain:domain intakes intake:intake history history-export step:batch
        export export-skos:ttl export-terms:csv export-intake:intake,csv
        quality quality-cell:zero,zero audit health-report health-check:check
        documents documents-csv document-themes document-domains missing-terms missing-terms-csv
        dismissed-terms document:document document-select:document document-status:document
        document-graph:document,svg document-terms:document
    """,
    Role.CURATOR: """
        review review-progress review-decide:term review-skip:term review-flag:term
        review-undo:batch batch batch-confirm:domain undo:batch redo:batch
        job-cancel:job job-retry:job
        terms-decide terms-approve terms-fetch term-decide:term term-strike:term term-search:term
        term-edit:term term-relink:term term-merge:term term-deprecate:term term-reinstate:term
        term-comment:term term-flag:term comment-delete:comment web-start:web
        parents parents-search parents-offers:term parents-choose:term parents-skip:term
        parents-undo:placing
        intake-source intake-preview:upload intake-withdraw:intake
        documents-add documents-delete documents-clear documents-assign documents-accept
        missing-terms-send missing-terms-dismiss dismissed-terms-restore
        document-configure:document document-sense:document document-block-name:document
    """,
    Role.ADMIN: """
        strays-adopt domain-create domain-edit:domain domain-merge:domain domain-delete:domain
        import-source import:import import-adopt:upload import-confirm:import import-discard:import
        settings settings-learning settings-fast thesaurus-delete documents-method
        settings-evidence web-decline web-on:web web-off:web web-try:web
        corpus-upload corpus-delete:corpus
        settings-people member-role:member member-remove:member invitation-withdraw:invitation
    """,
}

# Breaks out of an element, an attribute in either quotes, a title and a text area.
MARKUP = """\" canary=\"' canary='></title></textarea><canary>&"""
SCRIPT = "javascript:canary"


def entries(table):
    """Each URL's name, with the names of its arguments."""
    pairs = (entry.partition(":") for entry in table.split())
    return {name: arguments.split(",") if arguments else [] for name, _, arguments in pairs}


def addresses(table, things, *first):
    return {
        name: reverse(
            name, args=[*first, *(getattr(things[a], "pk", things[a]) for a in arguments)]
        )
        for name, arguments in entries(table).items()
    }


def names_served(resolver=None):
    for pattern in (resolver or get_resolver()).url_patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace != "api":  # tests/api/test_access.py walks those, with tokens
            yield from names_served(pattern)
