FROM python:3.13-slim

# The base image has no bytecode, so bots would compile what they import on their own clock.
RUN python -m compileall -q -j 0 /usr/local/lib/python3.*/

COPY requirements.txt /src/
RUN pip install --no-cache-dir --no-deps --requirement /src/requirements.txt
# What bots may import besides numpy, such as "scipy scikit-learn pandas".
ARG ARENA_BOT_PACKAGES=""
RUN [ -z "$ARENA_BOT_PACKAGES" ] || pip install --no-cache-dir --constraint /src/requirements.txt \
    $(echo "$ARENA_BOT_PACKAGES" | tr , ' ')
ENV ARENA_BOT_PACKAGES=$ARENA_BOT_PACKAGES
COPY . /src
RUN pip install --no-cache-dir --no-deps /src \
    && rm -r /src \
    && useradd --uid 10001 --home-dir /data --no-create-home arena \
    && install -d -o arena -g arena -m 700 /data

USER 10001:10001
WORKDIR /data
ENV ARENA_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["arena", "up", "--host", "0.0.0.0"]
