<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">cs-source-pane.ui</file>
    <file preprocess="xml-stripblanks">cs-thread-pane.ui</file>
  </gresource>
</gresources>
