foreach layer, names : {
  'model': ['formula', 'metric-names', 'thread-list', 'tree'],
  'formats': [
    'bad-input', 'corruption', 'v4', 'v4-columns', 'xml', 'xml-data-centric', 'xml-threads',
  ],
  'analysis': ['names', 'opening', 'source-file', 'spread', 'thread-query', 'view'],
  'report': ['cells', 'numbers', 'stacked-bar', 'table-writer', 'text'],
  'cli': ['program', 'threads-command', 'tree-command'],
}
  plain_tests += {'folder': 'unit' / layer, 'names': names}
endforeach
