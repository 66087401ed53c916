plain_tests += {
  'folder': 'loops',
  'names': ['graphs', 'libraries', 'nests'],
  'helpers': ['tools.c'],
}
