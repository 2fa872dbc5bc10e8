import click

from termsmith.address import address
from termsmith.database import database_prepare
from thesaurus.people.credentials import link_issue, token_issue
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add, person_named
from thesaurus.thesauri import thesaurus_named


@click.group()
def command() -> None:
    """Add people and let them sign in."""
    database_prepare()


@command.command()
@click.argument("name")
@click.option("--role", type=click.Choice(Role, case_sensitive=False), required=True)
@click.option("--thesaurus", "thesaurus_name", metavar="NAME", help="Default: every thesaurus.")
def add(name: str, role: Role, thesaurus_name: str | None) -> None:
    """Add a person, or change their role."""
    thesaurus = thesaurus_named(thesaurus_name) if thesaurus_name else None
    user = person_add(name=name, role=role, thesaurus=thesaurus)
    click.echo(f"{user} is now {role.name.lower()} of {thesaurus or 'every thesaurus'}.", err=True)
    if not user.has_usable_password():
        click.echo(f"`termsmith user link {user}` prints their sign-in link.", err=True)


@command.command()
@click.argument("name")
def link(name: str) -> None:
    """Print a one-time link with which a person chooses a password."""
    click.echo(address("welcome", link_issue(person_named(name))))


@command.command()
@click.argument("name")
@click.option("--read-only", is_flag=True, help="The token can change nothing.")
def token(name: str, read_only: bool) -> None:
    """Print a new token, with which a script acts as this person."""
    click.echo(token_issue(user=person_named(name), read_only=read_only))
