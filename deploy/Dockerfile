# From the root of the repository: docker build --file deploy/Dockerfile --tag taberna .

FROM python:3.12-slim AS build
# For a GPU, build with --build-arg TORCH_INDEX=https://pypi.org/simple
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/source/constraints.txt
RUN python -m venv /opt/taberna
COPY constraints.txt /source/
RUN /opt/taberna/bin/pip install --no-deps --index-url "$TORCH_INDEX" torch
COPY . /source
RUN /opt/taberna/bin/pip install /source

FROM python:3.12-slim
RUN useradd --uid 10001 taberna && install -d -m 700 -o taberna -g taberna /var/lib/taberna
COPY --from=build /opt/taberna /opt/taberna
# Not TABERNA_HOME, which the blank line in an --env-file would override.
ENV PATH=/opt/taberna/bin:$PATH XDG_DATA_HOME=/var/lib NUMBA_CACHE_DIR=/var/lib/taberna/.cache
USER taberna
VOLUME /var/lib/taberna
ENTRYPOINT ["taberna"]
CMD ["run"]
