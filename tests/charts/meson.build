plain_tests += {
  'folder': 'charts',
  'names': ['axis', 'export', 'histogram', 'layout', 'placement'],
  'helpers': ['fixtures.c'],
}
