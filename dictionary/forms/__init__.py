"""Signs by their form: describing, drawing, curating and searching."""
