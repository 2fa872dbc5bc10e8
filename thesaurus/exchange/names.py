"""The names by which a spreadsheet can mean a thesaurus's terms and domains."""

from collections import Counter

from thesaurus.core.language import fold
from thesaurus.core.sheets.links import Known
from thesaurus.models import Edit, Label, Thesaurus


def known_names(thesaurus: Thesaurus) -> Known:
    """What a spreadsheet's row may be recognised by. A name that two terms share tells nothing."""
    names = [(("domain", fold(domain.name)), domain.iri) for domain in thesaurus.domains.all()]
    rows = thesaurus.terms.values_list("iri", "notation", "label", "deprecated")
    for iri, notation, label, deprecated in rows:
        names += [(("iri", iri), iri), (("id", notation), iri)]
        if not deprecated:  # whose label a term in use often has now
            names.append((("label", label), iri))
    uses = Counter(name for name, _ in names)
    return _former_names(thesaurus) | {name: iri for name, iri in names if uses[name] == 1}


def _former_names(thesaurus: Thesaurus) -> dict[tuple[str, str], str]:
    """Each leads to what had it last."""
    removed = Edit.objects.filter(change__batch__thesaurus=thesaurus, is_added=False)
    domains = set(thesaurus.domains.values_list("iri", flat=True))
    names = {}
    for text, iri in removed.filter(kind=Label.Kind.PREFERRED).values_list("text", "term__iri"):
        names["former label", text] = iri
        if iri in domains:  # a top concept
            names["former domain", fold(text)] = iri
    renamed = removed.filter(kind=Edit.Kind.DOMAIN_NAME, change__domain__isnull=False)
    for text, iri in renamed.values_list("text", "change__domain__iri"):
        names["former domain", fold(text)] = iri
    return names
