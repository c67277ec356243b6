FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 SUMVOTE_DATA=/data

COPY requirements.txt /source/
RUN pip install -r /source/requirements.txt
COPY pyproject.toml README.md CHANGELOG.md /source/
COPY annotator /source/annotator
COPY summarizer /source/summarizer
COPY docs /source/docs
COPY static /source/static
COPY templates /source/templates
RUN pip install --no-deps /source \
    && useradd --create-home --uid 1000 sumvote \
    && install -d -o sumvote -m 700 /data

USER sumvote
WORKDIR /home/sumvote
# Compiled into this user's cache, so that a new worker starts at once.
RUN python -c "from summarizer.c45.forest import warm_up; warm_up()"

EXPOSE 8000
CMD ["sumvote", "serve", "--host", "0.0.0.0"]
