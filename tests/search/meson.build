plain_tests += {'folder': 'search', 'names': ['search']}
window_tests += {'folder': 'search', 'names': ['search-bar']}
