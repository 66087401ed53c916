plain_tests += {'folder': 'inspector', 'names': ['sheet']}
window_tests += {'folder': 'inspector', 'names': ['inspector']}
