from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from termsmith.address import address_for
from termsmith.api.endpoints import Request, operation
from termsmith.api.paging import PageQuery, page, page_of
from termsmith.web.access import role_require
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_cancel, job_retry
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class JobQuery(PageQuery):
    state = serializers.ChoiceField(Job.State.values, required=False)


class JobSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    state = serializers.ChoiceField(Job.State.values)
    stage = serializers.CharField()
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    failures = serializers.IntegerField(help_text="Items that failed without stopping it.")
    error = serializers.CharField()
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


def accepted(request: Request, job: Job, result: dict[str, Any]) -> Response:
    """The answer for work that goes on: `result`, its job, and where to ask after that job."""
    address = address_for(request, reverse("api:job", args=[request.thesaurus.slug, job.pk]))
    return Response({**result, "job": JobSerializer(job).data}, 202, headers={"Location": address})


class Jobs(APIView):
    @operation("jobs_list", Role.VIEWER, {200: page_of(JobSerializer)}, query=JobQuery)
    def get(self, request: Request, thesaurus: Thesaurus) -> Response:
        """List jobs

        Work that is asked for again keeps its id. When none is active, all is up to date.
        """
        jobs, state = thesaurus.jobs.order_by("-pk"), request.query.get("state")
        return page(request, jobs.filter(state=state) if state else jobs, JobSerializer)


class OneJob(APIView):
    @operation("jobs_read", Role.VIEWER, {200: JobSerializer})
    def get(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Read a job's progress"""
        return Response(JobSerializer(get_object_or_404(thesaurus.jobs, pk=id)).data)


class Cancel(APIView):
    @operation("jobs_cancel", Role.CURATOR, {200: JobSerializer})
    def post(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Stop a job, and keep what it has done"""
        job_cancel(get_object_or_404(thesaurus.jobs, pk=id))
        return Response(JobSerializer(get_object_or_404(thesaurus.jobs, pk=id)).data)


class Retry(APIView):
    @operation("jobs_retry", Role.CURATOR, {200: JobSerializer})
    def post(self, request: Request, thesaurus: Thesaurus, id: int) -> Response:
        """Start a job again

        An import or a web search takes an admin.
        """
        job = get_object_or_404(thesaurus.jobs, pk=id)
        role_require(request.role, job.role_to_retry)
        return Response(JobSerializer(job_retry(job)).data)
