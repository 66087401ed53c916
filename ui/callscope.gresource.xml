<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">cs-breadcrumbs.ui</file>
    <file preprocess="xml-stripblanks">cs-chart-options.ui</file>
    <file preprocess="xml-stripblanks">cs-column-chooser.ui</file>
    <file preprocess="xml-stripblanks">cs-column-menu.ui</file>
    <file preprocess="xml-stripblanks">cs-context-list.ui</file>
    <file preprocess="xml-stripblanks">cs-metric-row.ui</file>
    <file preprocess="xml-stripblanks">cs-name-cell.ui</file>
    <file preprocess="xml-stripblanks">cs-notice.ui</file>
    <file preprocess="xml-stripblanks">cs-page.ui</file>
    <file preprocess="xml-stripblanks">cs-preferences-window.ui</file>
    <file preprocess="xml-stripblanks">cs-profile-view.ui</file>
    <file preprocess="xml-stripblanks">cs-source-header.ui</file>
    <file preprocess="xml-stripblanks">cs-source-pane.ui</file>
    <file preprocess="xml-stripblanks">cs-text-finder.ui</file>
    <file preprocess="xml-stripblanks">cs-spread-chooser.ui</file>
    <file preprocess="xml-stripblanks">cs-tab-area.ui</file>
    <file preprocess="xml-stripblanks">cs-tab-group.ui</file>
    <file preprocess="xml-stripblanks">cs-thread-figures.ui</file>
    <file preprocess="xml-stripblanks">cs-thread-message.ui</file>
    <file preprocess="xml-stripblanks">cs-thread-pane.ui</file>
    <file preprocess="xml-stripblanks">cs-tree-view.ui</file>
    <file preprocess="xml-stripblanks">cs-value-cell.ui</file>
    <file preprocess="xml-stripblanks">cs-window.ui</file>
    <file preprocess="xml-stripblanks" alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/callscope/Callscope/icons/scalable/actions">
    <file alias="cs-call-symbolic.svg">icons/cs-call-symbolic.svg</file>
    <file alias="cs-caller-symbolic.svg">icons/cs-caller-symbolic.svg</file>
    <file alias="cs-entry-symbolic.svg">icons/cs-entry-symbolic.svg</file>
    <file alias="cs-file-symbolic.svg">icons/cs-file-symbolic.svg</file>
    <file alias="cs-function-symbolic.svg">icons/cs-function-symbolic.svg</file>
    <file alias="cs-hot-path-symbolic.svg">icons/cs-hot-path-symbolic.svg</file>
    <file alias="cs-inlined-symbolic.svg">icons/cs-inlined-symbolic.svg</file>
    <file alias="cs-instruction-symbolic.svg">icons/cs-instruction-symbolic.svg</file>
    <file alias="cs-line-symbolic.svg">icons/cs-line-symbolic.svg</file>
    <file alias="cs-loop-symbolic.svg">icons/cs-loop-symbolic.svg</file>
    <file alias="cs-module-symbolic.svg">icons/cs-module-symbolic.svg</file>
    <file alias="cs-root-symbolic.svg">icons/cs-root-symbolic.svg</file>
  </gresource>
  <gresource prefix="/io/github/callscope/Callscope/icons/scalable/apps">
    <file alias="io.github.callscope.Callscope.svg">../data/icons/hicolor/scalable/apps/io.github.callscope.Callscope.svg</file>
  </gresource>
</gresources>
