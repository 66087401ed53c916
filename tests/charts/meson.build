plain_tests += {
  'folder': 'charts',
  'names': ['axis', 'export', 'histogram', 'layout', 'placement', 'ranges'],
  'helpers': ['fixtures.c'],
}
