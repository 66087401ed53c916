library_sources += files(
  'cs-address.c',
  'cs-channel.c',
  'cs-experiment-description.c',
  'cs-frame.c',
  'cs-host.c',
  'cs-packing.c',
  'cs-proxy.c',
  'cs-ssh.c',
  'cs-thread-description.c',
  'cs-tree-description.c',
  'cs-value-calls.c',
)
