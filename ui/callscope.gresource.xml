<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/callscope/Callscope">
    <file preprocess="xml-stripblanks">calls/cs-call-list.ui</file>
    <file preprocess="xml-stripblanks">calls/cs-call-row.ui</file>
    <file preprocess="xml-stripblanks">calls/cs-calls-pane.ui</file>
    <file preprocess="xml-stripblanks">colors/cs-color-window.ui</file>
    <file preprocess="xml-stripblanks">columns/cs-column-chooser.ui</file>
    <file preprocess="xml-stripblanks">columns/cs-metric-row.ui</file>
    <file preprocess="xml-stripblanks">columns/cs-spread-chooser.ui</file>
    <file preprocess="xml-stripblanks">compare/cs-compare-bar.ui</file>
    <file preprocess="xml-stripblanks">export/cs-picture-row.ui</file>
    <file preprocess="xml-stripblanks">export/cs-picture-window.ui</file>
    <file preprocess="xml-stripblanks">flame/cs-flame-page.ui</file>
    <file preprocess="xml-stripblanks">flame/cs-flame-tools.ui</file>
    <file preprocess="xml-stripblanks">formulas/cs-formula-editor.ui</file>
    <file preprocess="xml-stripblanks">formulas/cs-formula-window.ui</file>
    <file preprocess="xml-stripblanks">machine/cs-event-browser.ui</file>
    <file preprocess="xml-stripblanks">machine/cs-event-row.ui</file>
    <file preprocess="xml-stripblanks">machine/cs-machine-window.ui</file>
    <file preprocess="xml-stripblanks">narrowing/cs-filter-button.ui</file>
    <file preprocess="xml-stripblanks">narrowing/cs-filter-chips.ui</file>
    <file preprocess="xml-stripblanks">narrowing/cs-function-menu.ui</file>
    <file preprocess="xml-stripblanks">narrowing/cs-narrowing-banner.ui</file>
    <file preprocess="xml-stripblanks">narrowing/cs-thread-chooser.ui</file>
    <file preprocess="xml-stripblanks">overview/cs-finding-group.ui</file>
    <file preprocess="xml-stripblanks">overview/cs-finding-row.ui</file>
    <file preprocess="xml-stripblanks">overview/cs-kernel-table.ui</file>
    <file preprocess="xml-stripblanks">overview/cs-metric-button.ui</file>
    <file preprocess="xml-stripblanks">overview/cs-overview-page.ui</file>
    <file preprocess="xml-stripblanks">page/cs-page.ui</file>
    <file preprocess="xml-stripblanks">page/cs-profile-view.ui</file>
    <file preprocess="xml-stripblanks">record/cs-output-view.ui</file>
    <file preprocess="xml-stripblanks">record/cs-record-form.ui</file>
    <file preprocess="xml-stripblanks">record/cs-record-window.ui</file>
    <file preprocess="xml-stripblanks">search/cs-search-bar.ui</file>
    <file preprocess="xml-stripblanks">shell/cs-preferences-window.ui</file>
    <file preprocess="xml-stripblanks">shell/cs-tab-area.ui</file>
    <file preprocess="xml-stripblanks">shell/cs-tab-group.ui</file>
    <file preprocess="xml-stripblanks">shell/cs-window.ui</file>
    <file preprocess="xml-stripblanks">source/cs-cost-bar.ui</file>
    <file preprocess="xml-stripblanks">source/cs-source-header.ui</file>
    <file preprocess="xml-stripblanks">source/cs-source-pane.ui</file>
    <file preprocess="xml-stripblanks">source/cs-text-finder.ui</file>
    <file preprocess="xml-stripblanks">threads/cs-chart-options.ui</file>
    <file preprocess="xml-stripblanks">threads/cs-thread-figures.ui</file>
    <file preprocess="xml-stripblanks">threads/cs-thread-message.ui</file>
    <file preprocess="xml-stripblanks">threads/cs-thread-pane.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-line-chooser.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-position-button.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-position-row.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-procedure-list.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-procedure-row.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-sort-chip.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-stack-pane.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-statistics-pane.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-timeline-page.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-timeline-panes.ui</file>
    <file preprocess="xml-stripblanks">timeline/cs-timeline-search.ui</file>
    <file preprocess="xml-stripblanks">tree/cs-breadcrumbs.ui</file>
    <file preprocess="xml-stripblanks">tree/cs-column-menu.ui</file>
    <file preprocess="xml-stripblanks">tree/cs-context-list.ui</file>
    <file preprocess="xml-stripblanks">tree/cs-tree-view.ui</file>
    <file preprocess="xml-stripblanks">tree/cs-view-bar.ui</file>
    <file preprocess="xml-stripblanks">widgets/cs-notice.ui</file>
    <file preprocess="xml-stripblanks">widgets/cs-pane-buttons.ui</file>
    <file preprocess="xml-stripblanks" alias="gtk/help-overlay.ui">shell/help-overlay.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/io/github/callscope/Callscope/icons/scalable/actions">
    <file alias="cs-call-symbolic.svg">icons/cs-call-symbolic.svg</file>
    <file alias="cs-caller-symbolic.svg">icons/cs-caller-symbolic.svg</file>
    <file alias="cs-entry-symbolic.svg">icons/cs-entry-symbolic.svg</file>
    <file alias="cs-file-symbolic.svg">icons/cs-file-symbolic.svg</file>
    <file alias="cs-filter-symbolic.svg">icons/cs-filter-symbolic.svg</file>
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
