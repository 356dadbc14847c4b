# Debian 13, since the adb of Debian 12 cannot pair over Wi-Fi.
FROM debian:trixie-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends adb ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
# With OCR=off the image leaves out the ocr extra.
ARG OCR=on
# With IOS=on it takes the ios extra, which is under the GPL.
ARG IOS=off
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
# twistd writes its plugin cache on its first run, which the gateway's user could not.
RUN extras="postgres" \
    && if [ "$OCR" != off ]; then extras="$extras,ocr"; fi \
    && if [ "$IOS" != off ]; then extras="$extras,ios"; fi \
    && python3 -m venv /opt/pinky \
    && /opt/pinky/bin/pip install --no-cache-dir "/source[$extras]" \
    && /opt/pinky/bin/twistd --help > /dev/null

FROM base
# The id is that of deploy/pinky.sysusers, so that the host's udev and firewall rules fit.
RUN groupadd --gid 7465 pinky \
    && useradd --uid 7465 --gid pinky --home-dir /var/lib/pinky --shell /usr/sbin/nologin pinky \
    && install -d -o pinky -g pinky -m 700 /var/lib/pinky
COPY --from=build /opt/pinky /opt/pinky
# adb keeps its key under HOME. Its libusb backend waits for udev's news, which reaches no
# container, and its search for emulators would take any local program for a phone.
ENV PATH=/opt/pinky/bin:$PATH \
    HOME=/var/lib/pinky \
    PINKY_HOME=/var/lib/pinky/data \
    ADB_LIBUSB=0 \
    ADB_EMU=0
USER 7465:7465
WORKDIR /var/lib/pinky
VOLUME /var/lib/pinky
EXPOSE 7465 7466
# Not urllib, which would go through any proxy that Docker names in the environment.
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python3", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 7467); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
CMD ["twistd", "--nodaemon", "--pidfile=", "--umask=077", "pinky", "--listen=0.0.0.0"]
