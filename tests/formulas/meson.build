plain_tests += {'folder': 'formulas', 'names': ['formulas']}
window_tests += {'folder': 'formulas', 'names': ['formulas-window']}
