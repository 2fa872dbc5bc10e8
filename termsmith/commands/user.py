import click
from django.db import transaction

from termsmith.address import address
from termsmith.database import database_prepare
from thesaurus.core.errors import InputError
from thesaurus.people.credentials import link_issue, token_issue
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add, person_find, person_named, role_set
from thesaurus.thesauri import thesaurus_named


@click.group()
def command() -> None:
    """Add and remove people, and let them sign in."""
    database_prepare()


@command.command()
@click.argument("name")
@click.option("--role", type=click.Choice(Role, case_sensitive=False), required=True)
@click.option("--thesaurus", "thesaurus_name", metavar="NAME", help="Default: every thesaurus.")
def add(name: str, role: Role, thesaurus_name: str | None) -> None:
    """Add a person, or change their role."""
    thesaurus = thesaurus_named(thesaurus_name) if thesaurus_name else None
    # People who are invited choose their own names, so this may not be the person meant.
    if known := person_find(name):
        roles = "; ".join(map(str, known.memberships.all())) or "no roles"
        click.echo(f"That account exists since {known.date_joined:%Y-%m-%d} ({roles}).", err=True)
    user = person_add(name=name, role=role, thesaurus=thesaurus)
    click.echo(f"{user} is now {role.name.lower()} of {thesaurus or 'every thesaurus'}.", err=True)
    if not user.has_usable_password():
        click.echo(f"`termsmith user link {user}` prints their sign-in link.", err=True)


@command.command()
@click.argument("name")
@click.option("--thesaurus", "thesaurus_name", metavar="NAME", help="Default: every thesaurus.")
@transaction.atomic
def remove(name: str, thesaurus_name: str | None) -> None:
    """Take a person's roles away. Their decisions stay."""
    user = person_named(name)
    memberships = user.memberships.all()
    if thesaurus_name:
        memberships = memberships.filter(thesaurus=thesaurus_named(thesaurus_name))
        if not memberships:
            raise InputError(f"{user} has no role in {thesaurus_name} in particular.")
    for membership in memberships:
        role_set(user=user, role=None, thesaurus=membership.thesaurus)
    left = "; ".join(map(str, user.memberships.all())) or "none"
    click.echo(f"Roles that {user} has left: {left}.", err=True)


@command.command()
@click.argument("name")
def link(name: str) -> None:
    """Print a one-time link with which a person chooses a password."""
    click.echo(address("welcome", link_issue(person_named(name))))


@command.command()
@click.argument("name")
@click.option("--read-only", is_flag=True, help="The token can change nothing.")
@click.option("--reconcile", metavar="THESAURUS", help="The token can only reconcile against it.")
def token(name: str, read_only: bool, reconcile: str | None) -> None:
    """Print a new token, with which a script acts as this person."""
    if read_only and reconcile is not None:
        raise click.UsageError("Choose either --read-only or --reconcile.")
    thesaurus = None if reconcile is None else thesaurus_named(reconcile)
    secret = token_issue(
        user=person_named(name), name="Command line", read_only=read_only, reconciles=thesaurus
    )
    click.echo(secret)
    if thesaurus:
        click.echo(f"The service is at {address('reconcile', thesaurus.slug, 'TOKEN')}", err=True)
