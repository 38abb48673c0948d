<?xml version="1.0"?>
<testsuites name="hitlens" tests="3" failures="0" errors="0">
  <testsuite name="scene-v2.json" tests="3" failures="0" errors="0">
    <testcase classname="scene-v2.json" name="expect[0] walker x keep" />
    <testcase classname="scene-v2.json" name="expect[1] walker x keep (pixels)" />
    <testcase classname="scene-v2.json" name="expect[2] left (hurt) x right (hurt)" />
  </testsuite>
</testsuites>
