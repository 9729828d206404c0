<?xml version="1.0" encoding="UTF-8"?>
<!-- It has no service folders, so nothing starts on demand: a keychain is there only if the test started one. -->
<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true" />
    <allow eavesdrop="true" />
    <allow own="*" />
  </policy>
</busconfig>
