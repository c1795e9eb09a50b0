# Written by `cargo xtask kernels`.
lw $24, 72($4)
lw $15, 76($4)
lw $10, 20($4)
subu $8, $0, $7
subu $2, $15, $24
sra $2, $2, 2
lui $3, 2
addiu $6, $2, 1
lw $12, 52($4)
subu $5, $6, $7
sra $2, $5, 31
sll $14, $7, 2
and $2, $5, $2
subu $2, $6, $2
lw $11, 56($4)
subu $5, $2, $7
sra $6, $8, 31
move $2, $0
and $6, $8, $6
subu $6, $8, $6
lw $13, 84($4)
addu $8, $12, $11
srlv $8, $8, $10
addiu $9, $8, 1
subu $8, $6, $9
sra $6, $8, 31
and $6, $8, $6
addu $6, $6, $9
addu $8, $24, $14
bne $13, $0, 122f
subu $5, $5, $9
132:
sllv $14, $6, $10
subu $7, $14, $12
sra $6, $7, 31
and $13, $7, $6
lw $6, 12($4)
sra $7, $5, 31
addu $11, $12, $11
and $5, $5, $7
addu $5, $5, $9
sllv $5, $5, $10
subu $7, $5, $11
sra $5, $7, 31
and $5, $7, $5
and $3, $6, $3
subu $6, $14, $13
sw $6, 60($4)
sw $8, 80($4)
addu $5, $5, $11
subu $5, $5, $6
sltiu $3, $3, 1
subu $3, $0, $3
sra $6, $5, 31
and $6, $5, $6
subu $5, $5, $6
and $3, $5, $3
sw $3, 64($4)
jr $31
addiu $29, $29, 0
122:
addiu $8, $15, 1
sll $7, $7, 2
b 132b
subu $8, $8, $7
