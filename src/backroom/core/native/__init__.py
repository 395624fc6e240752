"""What all compiled code is built with."""
