window_tests += {
  'folder': 'timeline-window',
  'names': ['timeline-finding', 'timeline-positions', 'timeline-text-size', 'timeline-window'],
  'helpers': ['timeline-driver.c'],
}
