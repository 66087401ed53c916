<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">cs-line-chooser.ui</file>
    <file preprocess="xml-stripblanks">cs-position-button.ui</file>
    <file preprocess="xml-stripblanks">cs-position-row.ui</file>
    <file preprocess="xml-stripblanks">cs-procedure-list.ui</file>
    <file preprocess="xml-stripblanks">cs-procedure-row.ui</file>
    <file preprocess="xml-stripblanks">cs-stack-pane.ui</file>
    <file preprocess="xml-stripblanks">cs-statistics-pane.ui</file>
    <file preprocess="xml-stripblanks">cs-timeline-page.ui</file>
    <file preprocess="xml-stripblanks">cs-timeline-panes.ui</file>
  </gresource>
</gresources>
