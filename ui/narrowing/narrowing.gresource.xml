<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">cs-cost-bar.ui</file>
    <file preprocess="xml-stripblanks">cs-filter-button.ui</file>
    <file preprocess="xml-stripblanks">cs-filter-row.ui</file>
    <file preprocess="xml-stripblanks">cs-narrowing-banner.ui</file>
    <file preprocess="xml-stripblanks">cs-thread-chooser.ui</file>
  </gresource>
</gresources>
