app_resources += gnome.compile_resources('colors-resources', 'colors.gresource.xml',
  c_name: 'cs_colors',
)
