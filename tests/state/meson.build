state_helpers = static_library('state-helpers', 'states.c', dependencies: libcallscope_state_dep)

plain_tests += {
  'folder': 'state',
  'names': ['cursor', 'folds', 'history', 'rows', 'steps', 'timeline'],
  'dependencies': declare_dependency(link_with: state_helpers, dependencies: libcallscope_state_dep),
  'depends': compiled_schemas,
}
