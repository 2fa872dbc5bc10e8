from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from classifier.counts import standings_count
from classifier.standing import Standing, within
from termsmith.actions.domain_removal import domain_delete, domain_merge
from termsmith.api.endpoints import Request, operation
from termsmith.api.fields import DomainName, Input, Key, Text
from termsmith.api.paging import PageQuery, page, page_of
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.domains import domain_create, domain_edit
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role

COUNTED = (Standing.ASSIGNED, Standing.APPROVED, Standing.ACCEPTED, Standing.REVIEW)


class DomainChange(Input):
    name = Text(max_length=LABEL_LIMIT, required=False)
    description = Text(
        max_length=5000, allow_blank=True, required=False, help_text="The model reads it too."
    )


class NewDomain(DomainChange):
    name = Text(max_length=LABEL_LIMIT)


class DomainMerge(Input):
    into = Key()


class DomainSerializer(DomainName):
    iri = serializers.CharField()
    description = serializers.CharField()


class DomainDetailSerializer(DomainSerializer):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Terms, by state.")


class Domains(APIView):
    @operation("domains_list", Role.VIEWER, {200: page_of(DomainSerializer)}, query=PageQuery)
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """List domains"""
        return page(request, thesaurus.domains.order_by("name", "pk"), DomainSerializer)

    @operation("domains_create", Role.ADMIN, {201: DomainSerializer}, body=NewDomain)
    def post(self, request: Request, thesaurus: Thesaurus) -> Response:
        """Add a domain"""
        domain = domain_create(thesaurus=thesaurus, **request.given)
        return Response(DomainSerializer(domain).data, 201)


class OneDomain(APIView):
    @operation("domains_read", Role.VIEWER, {200: DomainDetailSerializer})
    def get(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Read a domain, and count its terms"""
        domain = get_object_or_404(thesaurus.domains, pk=id)
        found = standings_count(thesaurus.terms.filter(within(domain)))
        counts = {standing.value: found[standing] for standing in COUNTED}
        return Response(DomainDetailSerializer(vars(domain) | {"counts": counts}).data)

    @operation("domains_edit", Role.ADMIN, {200: DomainSerializer}, body=DomainChange)
    def patch(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Rename or describe a domain"""
        domain = get_object_or_404(thesaurus.domains, pk=id)
        wanted = {"name": domain.name, "description": domain.description} | request.given
        domain_edit(domain=domain, by=request.user, **wanted)
        return Response(DomainSerializer(domain).data)

    @operation("domains_delete", Role.ADMIN, {204: None})
    def delete(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Delete a domain

        Its terms stay, and wait for a decision again. This cannot be undone.
        """
        domain_delete(domain=get_object_or_404(thesaurus.domains, pk=id), by=request.user)
        return Response(status=204)


class Merge(APIView):
    @operation("domains_merge", Role.ADMIN, {200: DomainSerializer}, body=DomainMerge)
    def post(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Merge a domain into another

        Answers with the one that stays. This cannot be undone.
        """
        domain = get_object_or_404(thesaurus.domains, pk=id)
        into = get_object_or_404(thesaurus.domains, pk=request.given["into"])
        domain_merge(domain=domain, into=into, by=request.user)
        return Response(DomainSerializer(into).data)
