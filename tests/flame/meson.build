plain_tests += {
  'folder': 'flame',
  'names': ['boxes', 'change', 'command', 'geometry'],
  'helpers': ['fixtures.c'],
}
window_tests += {'folder': 'flame', 'names': ['page']}
