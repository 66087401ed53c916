app_sources += files(
  'cs-alert.c',
  'cs-chart-view.c',
  'cs-divider.c',
  'cs-drawing.c',
  'cs-field-row.c',
  'cs-file-dialog.c',
  'cs-job-spinner.c',
  'cs-menus.c',
  'cs-notice.c',
  'cs-pane-buttons.c',
  'cs-pane.c',
  'cs-slot-list.c',
)
