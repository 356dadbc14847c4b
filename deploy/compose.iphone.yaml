# Adds the ios extra, and the socket of the host's usbmuxd. docs/running/nas.md says how to keep that up.
services:
  pinky:
    build:
      context: .
      args:
        IOS: "on"
    volumes:
      - type: bind
        source: /run/usbmuxd
        target: /run/usbmuxd
        # Docker would put a folder in place of a missing socket, and usbmuxd could not start.
        bind:
          create_host_path: false
