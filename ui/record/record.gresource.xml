<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">cs-output-view.ui</file>
    <file preprocess="xml-stripblanks">cs-record-form.ui</file>
    <file preprocess="xml-stripblanks">cs-record-window.ui</file>
  </gresource>
</gresources>
