app_resources += gnome.compile_resources('flame-resources', 'flame.gresource.xml',
  c_name: 'cs_flame',
)
