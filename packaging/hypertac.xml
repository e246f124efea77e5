<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hypertac">
    <comment>Hypertac game</comment>
    <sub-class-of type="text/plain"/>
    <icon name="hypertac"/>
    <glob pattern="*.htac"/>
  </mime-type>
</mime-info>
