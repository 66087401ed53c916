plain_tests += {'folder': 'damage', 'names': ['files', 'output', 'sums'], 'helpers': ['harm.c']}
window_tests += {'folder': 'damage', 'names': ['window'], 'helpers': ['harm.c']}
