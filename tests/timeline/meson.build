plain_tests += {
  'folder': 'timeline',
  'names': ['colors', 'command', 'drawing', 'scale'],
  'helpers': ['fixtures.c'],
}
