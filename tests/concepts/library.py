"""Some texts, and adding them through the pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.helpers import url, work

BAND = (
    "The violin, the cello and the flute played a sonata with the orchestra. A theremin player "
    "joined in, and the theremin player took a bow. Later the musicians ate an apple, a pear, "
    "a cherry and a banana."
)
CONCERT = "At the concert a violin, a viola and a piano played a sonata, and then a symphony."
ORCHARD = "The orchard grows apples, pears, plums and cherries, and its fruit makes good jam."
MARKET = "The market sells ripe fruit: peaches, apples, bananas, apricots and mangoes."


def upload(client, thesaurus, files, **fields):
    """`files` has each file's name and its text or bytes. Returns the documents by name."""
    uploads = [
        SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
    ]
    response = client.post(url(thesaurus, "documents-add"), {"uploads": uploads, **fields})
    assert response.status_code == 302
    work(thesaurus)
    return {document.name: document for document in thesaurus.documents.all()}


def workspace(client, document, **query):
    return client.get(document.get_absolute_url(), query).context["workspace"]
