add_layer(isa USES base)
