<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file compressed="true">manual.json</file>
  </gresource>
</gresources>
