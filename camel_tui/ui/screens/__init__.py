"""The screens, in folders by what a person is doing. Widgets only draw what screens hand them."""
