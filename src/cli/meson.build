cli_sources = files(
  'commands/cs-info-command.c',
  'commands/cs-metrics-command.c',
  'commands/cs-threads-command.c',
  'commands/cs-tree-command.c',
  'cs-arguments.c',
  'cs-histogram-text.c',
  'cs-invocation.c',
  'cs-pager.c',
  'cs-progress-line.c',
  'cs-query-arguments.c',
  'cs-terminal.c',
  'cs-text-table.c',
  'cs-tree-text.c',
  'main.c',
)

callscope_cli = executable('callscope-cli', cli_sources,
  dependencies: libcallscope_dep,
  install: true,
)
