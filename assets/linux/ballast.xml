<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ballast">
    <comment>Ballast project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="app.ballast.editor"/>
    <glob pattern="*.ballast"/>
  </mime-type>
</mime-info>
