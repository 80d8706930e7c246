FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends npm
COPY . /source
RUN python -m venv /opt/signary \
 && /opt/signary/bin/pip install --no-cache-dir --constraint /source/requirements/serve.txt "/source[s3]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/signary /opt/signary
RUN useradd --uid 10001 signary && install -d -o signary -m 700 /data
ENV PATH=/opt/signary/bin:$PATH SIGNARY_DATA=/data PORT=8000
USER signary
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$PORT/health/', timeout=5)"
CMD ["signary", "serve", "--host", "0.0.0.0"]
