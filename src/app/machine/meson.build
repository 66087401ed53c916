app_sources += files(
  'cs-event-browser.c',
  'cs-event-row.c',
  'cs-fact-cards.c',
  'cs-machine-window.c',
)
