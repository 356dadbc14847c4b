#!/usr/bin/env bash
# Tests the companion and builds target/companion.apk.
set -euo pipefail
cd "$(dirname "$0")"

for program in mvn jar keytool aapt2 zipalign apksigner dexdump; do
  command -v "$program" >/dev/null || {
    echo "Building the companion needs $program. See docs/internals/companion.md." >&2
    exit 1
  }
done

rm -rf target
mkdir target
# No JVM here runs long enough to repay its optimising compiler.
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}"
mvn --batch-mode --no-transfer-progress package >target/maven.log 2>&1 || {
  cat target/maven.log >&2
  exit 1
}
cd target

dexdump -d classes.dex >classes.txt
if grep -a invoke-custom classes.txt >&2; then
  echo "Android cannot link these calls. Avoid the library code that makes them." >&2
  exit 1
fi

aapt2 compile --dir ../res -o resources.zip
# An aapt2 from before Android 11 warns of <queries>, and keeps it.
aapt2 link --warn-manifest-validation -I framework.apk --manifest ../AndroidManifest.xml -o unaligned.apk resources.zip
jar --update --no-manifest --file unaligned.apk classes.dex
zipalign 4 unaligned.apk unsigned.apk

# Android installs only signed packages. Nothing trusts this key, so it is thrown away.
trap 'rm -f key.p12' EXIT
keytool -genkeypair -keystore key.p12 -storepass throwaway -alias companion -keyalg RSA -keysize 2048 \
  -validity 36500 -dname "CN=Pinky companion" 2>/dev/null
apksigner sign --ks key.p12 --ks-pass pass:throwaway --v1-signing-enabled false --v4-signing-enabled false \
  --out companion.apk unsigned.apk
apksigner verify companion.apk
