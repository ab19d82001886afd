"""The parts of the Components screen. Each tab takes the visitor, the basis and the components on show."""
