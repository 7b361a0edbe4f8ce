add_layer(sim USES isa)
