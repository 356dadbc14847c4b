# Pinky on a NAS. docs/running/nas.md is the guide.
name: pinky

services:
  pinky:
    build: .
    # The certificate names the host, and Docker would choose another for each new container.
    hostname: pinky
    command:
      - twistd
      - --nodaemon
      - --pidfile=
      - --umask=077
      - pinky
      - --listen=0.0.0.0
      - --hostnames=${PINKY_HOSTNAMES:?put the names and addresses of this machine in .env, as in PINKY_HOSTNAMES=nas.local,192.168.1.20}
    # A network of its own keeps adb's port from everything else on the machine.
    # Links hold these numbers, so keep them the same on both sides.
    ports:
      - "7465:7465"
      - "7466:7466"
    volumes:
      - data:/var/lib/pinky
      # The whole bus and not one device, since a phone gets a new number each time it is plugged in.
      - /dev/bus/usb:/dev/bus/usb
    device_cgroup_rules:
      - c 189:* rw
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    init: true
    restart: unless-stopped
    # Time to finish steps that are under way, and to put the phones' settings back.
    stop_grace_period: 1m
    logging:
      driver: json-file
      options:
        max-size: 5m
        max-file: "3"

volumes:
  data:
