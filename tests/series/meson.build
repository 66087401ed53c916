plain_tests += {'folder': 'series', 'names': ['study']}
window_tests += {'folder': 'series', 'names': ['series-window']}
