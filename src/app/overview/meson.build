app_sources += files(
  'cs-breakdown.c',
  'cs-finding-row.c',
  'cs-kernel-table.c',
  'cs-metric-button.c',
  'cs-overview-page.c',
  'cs-parts-bar.c',
  'cs-text-bin.c',
  'cs-work-chart.c',
)
