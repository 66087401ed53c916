plain_tests += {'folder': 'groups', 'names': ['figures', 'groups', 'map']}
