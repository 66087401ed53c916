app_sources += files(
  'cs-output-view.c',
  'cs-record-form.c',
  'cs-record-job.c',
  'cs-record-window.c',
  'cs-terminal-process.c',
)
