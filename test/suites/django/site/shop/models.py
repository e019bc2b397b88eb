from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models


def has(fault):
    return fault in settings.FAULTS


class Category(models.Model):
    name = models.CharField(max_length=60, unique=True)

    class Meta:
        ordering = ['name']
        verbose_name_plural = 'categories'

    def __str__(self):
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=60, unique=True)
    category = models.ForeignKey(Category, models.CASCADE, null=True, blank=True)
    price = models.DecimalField(
        max_digits=7, decimal_places=2, validators=[] if has('negative-price') else [MinValueValidator(0)]
    )
    in_stock = models.BooleanField(default=True)

    class Meta:
        ordering = ['name']

    def __str__(self):
        return self.name
