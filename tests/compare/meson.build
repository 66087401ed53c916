plain_tests += {'folder': 'compare', 'names': ['command', 'properties']}
