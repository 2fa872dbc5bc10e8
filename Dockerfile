FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/termsmith
# The requirements come first, so that their layer outlives a change to the code.
COPY requirements.txt /source/
RUN /opt/termsmith/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source/
RUN /opt/termsmith/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --create-home --uid 1000 termsmith \
    && install --directory --owner termsmith --mode 700 /data /cache \
    && install --directory --owner termsmith --mode 755 /secrets
COPY --from=build /opt/termsmith /opt/termsmith
ENV PATH=/opt/termsmith/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TERMSMITH_CACHE=/cache \
    TERMSMITH_DATA=/data \
    TERMSMITH_PUBLIC_URL=http://localhost:8000
USER 1000
WORKDIR /data
EXPOSE 8000
CMD ["termsmith", "serve", "--host", "0.0.0.0", "--no-browser"]
