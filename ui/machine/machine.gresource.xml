<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">cs-event-browser.ui</file>
    <file preprocess="xml-stripblanks">cs-event-row.ui</file>
    <file preprocess="xml-stripblanks">cs-machine-window.ui</file>
  </gresource>
</gresources>
